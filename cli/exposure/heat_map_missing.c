// Takes the place of the heat map in a build without Cairo.
#include "pictures/picture.h"
#include "survey.h"

bool draw_heat_map(const survey *v, const char *path) {
  (void)v, (void)path;
  return can_draw();
}
