// Takes the place of the drawing code in a build without Cairo.
#include "picture.h"
#include "print.h"

bool can_draw(void) {
  complain("--picture needs Cairo: install libcairo2-dev and build Lurk again");
  return false;
}

bool draw_run(const session *s, const history *past, const char *path) {
  (void)s, (void)past, (void)path;
  return can_draw();
}

bool draw_look(const session *s, const char *title, const lurk_explanation *look,
               const char *path) {
  (void)s, (void)title, (void)look, (void)path;
  return can_draw();
}

bool draw_routes(const session *s, lurk_id navmesh, const route *routes, uint32_t count,
                 const char *path) {
  (void)s, (void)navmesh, (void)routes, (void)count, (void)path;
  return can_draw();
}
