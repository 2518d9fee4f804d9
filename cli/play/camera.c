#include "camera.h"

// In pixels to the metre.
#define SMALLEST_WHOLE 19.0
#define FOLLOWING 30.0
#define CLOSEST 160.0

#define NOTCH 1.25
#define PADDING 16.0     // Pixels round the level.
#define DRIFT_TIME 0.15  // Seconds in which the camera makes up most of its lag.
#define FARTHEST_OUT 0.8 // Of the scale at which the level fits.

static void choose_scale(camera *eye, const session *s, spot size) {
  double metre = metres(s, 1);
  double whole =
      fmin(fmax(eye->width - 2 * PADDING, 1) / fmax(size.x, metre),
           fmax(eye->height - TOP_BAR - BOTTOM_BAR - 2 * PADDING, 1) / fmax(size.y, metre));
  double usual = fmin(whole * metre >= SMALLEST_WHOLE ? whole : FOLLOWING / metre, CLOSEST / metre);
  while (eye->zoom > 0 && usual * pow(NOTCH, eye->zoom) > CLOSEST / metre) eye->zoom--;
  while (eye->zoom < 0 && usual * pow(NOTCH, eye->zoom) < FARTHEST_OUT * whole) eye->zoom++;
  eye->v.scale = usual * pow(NOTCH, eye->zoom);
}

// Along one axis: as near to the subject as keeps the window within the level.
static double centre_between(double subject, double a, double b, double half_window) {
  double least = fmin(fmin(a, b), subject) + half_window;
  double most = fmax(fmax(a, b), subject) - half_window;
  return least < most ? clamp(subject, least, most) : (least + most) / 2;
}

void aim_camera(camera *eye, const session *s, lurk_vec3 subject, double seconds) {
  spot a = on_plane(s, s->info.min), b = on_plane(s, s->info.max), at = on_plane(s, subject);
  double scale_before = eye->v.scale;
  view *v = &eye->v;
  *v = axes_of(s);
  v->corner = (spot){0, TOP_BAR};
  v->opposite = (spot){eye->width, eye->height - BOTTOM_BAR};
  choose_scale(eye, s, (spot){fabs(b.x - a.x), fabs(b.y - a.y)});

  spot half = {(v->opposite.x - v->corner.x) / 2, (v->opposite.y - v->corner.y) / 2};
  spot wanted = {centre_between(at.x, a.x, b.x, (half.x - PADDING) / v->scale),
                 centre_between(at.y, a.y, b.y, (half.y - PADDING) / v->scale)};
  double lag = v->scale == scale_before ? exp(-seconds / DRIFT_TIME) : 0;
  eye->centre = along(wanted, minus(eye->centre, wanted), lag);
  // On whole pixels, so that the backdrop is copied and never resampled.
  v->origin = (spot){round(v->corner.x + half.x - eye->centre.x * v->scale),
                     round(v->corner.y + half.y - eye->centre.y * v->scale)};
}

spot under_pixel(const camera *eye, spot pixel) {
  return along((spot){0, 0}, minus(pixel, eye->v.origin), 1 / eye->v.scale);
}
