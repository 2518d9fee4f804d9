#include "painter.h"

#include "print.h"

uint32_t team_colour(uint32_t team) {
  static const uint32_t colours[] = {0xFFA94DFF, 0x5CC8FFFF, 0x7EE08AFF,
                                     0xF78FD0FF, 0xB79CFFFF, 0x5FE3CFFF};
  return team == LURK_NO_TEAM ? 0xC9D3E0FF : colours[(team - 1) % COUNT(colours)];
}

bool record(const painter *p, uint32_t part) {
  lurk_draw_def def = lurk_default_draw(p->s->world);
  def.parts = part;
  return succeeded(p->s, lurk_draw(p->s->world, &def));
}

void place_symbol(painter *p, symbol which, lurk_vec3 point) {
  spot at = project(&p->v, point);
  if (!is_in_view(&p->v, at)) return;
  draw_symbol(&p->c, which, at);
  keep_clear(&p->words, at, 6);
  p->words.in_key[which] = true;
}
