// lurk exposure: how soon a player who stands at each spot would be detected.
#include "commands.h"
#include "print.h"
#include "survey.h"

#include <stdlib.h>

static bool check_ends(const session *s, const options *o) {
  int wanted = s->is_3d ? 3 : 2;
  if (!(o->given & FLAG_FROM) || (o->from.count == wanted && o->to.count == wanted)) return true;
  complain("%s is in %dD, so --from and --to each take %s", s->path, wanted,
           s->is_3d ? "X,Y,Z" : "X,Y");
  return false;
}

static exit_status make_survey(survey *v, const options *o) {
  bool has_ends = o->given & FLAG_FROM;
  if (!cast_stand_in(v, o) || (has_ends && !find_shortest_way(v, o))) return BAD_INPUT;
  mention_load_warnings(v->s);
  exit_status status = lay_grid(v, o);
  if (status == DONE) status = find_cycle(v, o);
  if (status != DONE) return status;
  if (!sample_cells(v) || !time_cells(v) || (has_ends && !(find_safest_way(v) && measure_ways(v))))
    return BAD_INPUT;
  if (v->sighting_count == 0)
    complain("warning: %s: nobody ever sees the body; does anyone who is hostile to it have sight?",
             v->s->path);
  return DONE;
}

exit_status exposure_command(session *s, const options *o) {
  if (!check_ends(s, o)) return BAD_USAGE;
  survey v = {.s = s};
  exit_status status = make_survey(&v, o);
  if (status == DONE && o->picture && !draw_heat_map(&v, o->picture)) status = BAD_INPUT;
  if (status == DONE) (o->given & FLAG_JSON ? print_numbers : print_summary)(&v);
  for (size_t i = 0; v.cells && i < count_cells(&v); i++) free(v.cells[i].sightings);
  free(v.cells);
  free(v.start);
  free(v.forecasts);
  free(v.awarenesses);
  free(v.safest.points);
  free(v.shortest.points);
  return status;
}
