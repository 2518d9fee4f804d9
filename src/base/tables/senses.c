// The field tables of the senses, and what dims them.
#include "base/tables/rows.h"

static const char *const attitudes[] = {"hostile", "neutral", "friendly", NULL};

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define DEF lurk_sight_def
static const lurk_field sight[] = {
    PLAIN(mount, ID, "The actor that carries a remote sensor; none for the owner"),
    PLAIN(target, ID, "The one actor to watch; none for any"),
    WORLD_LAYERS(blocking_layers, "The layers of solids that block this sensor"),
    LENGTH(range, 12, "The farthest first sighting"),
    LENGTH(lose_range, 0, "A target already seen is kept to the larger of this and range"),
    NUMBER(fov, 90, 1, 360, "degrees", "The cone's full width"),
    LENGTH(notice_radius, 0, "Within it the cone is ignored, but range and walls count"),
    LENGTH(aggro_radius, 0, "Within it range, cone and walls are all ignored"),
    MEMORY,
    TIME(interval, 0, "Between looks; 0 is every step"),
    LENGTH(eye_height, 1.6, "The eye's height above the feet, in 3D"),
    POINT(eye_offset, "Added to the eye, in the actor's frame"),
    COUNT(points_needed, 1, 1, LURK_MAX_SIGHT_POINTS, "How many sight points must pass"),
    LAYERS(target_layers, LURK_ALL_LAYERS, "The layers of actors that it watches"),
    FLAGS(attitudes, attitudes, LURK_WATCH_ALL, "The attitudes that it watches"),
    BOOL(flat, 0, "In 3D, measure range and cone on the ground plane"),
    BOOL(cone, 1, "Off: the cone gate always passes"),
    BOOL(line_of_sight, 1, "Off: walls are ignored"),
    BOOL(enabled, 1, "Off: it sees nothing"),
    MIN_LIGHT,
    LENGTH(night_range, 1, "Within it darkness and smoke hide nothing"),
    NUMBER(alert_widening, 0, 0, 360, "degrees", "Added to fov while its owner is alert"),
    SHARE(drowsy_share, 0.5, "Of its ranges, while its owner is drowsy"),
};
TABLE(sight);
#undef DEF

#define DEF lurk_hearing_def
static const lurk_field hearing[] = {
    NUMBER(sensitivity, 1, 0, 1e6f, "", "Multiplies the radius of each noise"),
    MEMORY,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of noises that it hears"),
    LAYERS(channels, 0, "The radio channels that it listens on"),
    BOOL(walls, 0, "On: solids muffle sound, it comes round corners, and its place is a guess"),
    NUMBER(turn_loss, 0.25, 0, 1000, "", "The share that each right angle adds to a sound's way"),
    SHARE(error, 0.1, "The most that it misplaces a noise by, of the distance travelled"),
    RESERVED,
};
TABLE(hearing);
#undef DEF

#define DEF lurk_touch_def
static const lurk_field touch[] = {
    MEMORY,
    LAYERS(layers, LURK_ALL_LAYERS, "The layers of contacts and actors that it feels"),
    BOOL(overlaps, 1, "Whether Lurk itself finds the actors that touch it"),
    RESERVED,
};
TABLE(touch);
#undef DEF

#define DEF lurk_noise_def
static const lurk_field noise[] = {
    PLAIN(maker, ID, "Who made it, if anyone"),
    OPTIONAL_POINT(position, "Where it is; unset is where its maker is"),
    LENGTH(radius, 10, "How far it carries"),
    LAYERS(layers, 1, "The layers that it is on"),
    RESERVED,
};
TABLE(noise);
#undef DEF

#define DEF lurk_call_def
static const lurk_field call[] = {
    PLAIN(caller, ID, "Who passes on what it believes"),
    PLAIN(target, ID, "Whom the news is about; none for something of unknown source"),
    LENGTH(radius, 15, "How far the shout carries; 0 for no shout"),
    LAYERS(layers, 1, "The layers that the shout is on"),
    LAYERS(channels, 0, "The radio channels that it is sent on"),
    RESERVED,
};
TABLE(call);
#undef DEF

#define DEF lurk_damage_def
static const lurk_field damage[] = {
    PLAIN(victim, ID, "Who is struck"),
    PLAIN(attacker, ID, "Who struck, if anyone"),
    OPTIONAL_POINT(from, "Where it came from; unset is the attacker, or else the victim"),
    MEMORY,
    AMOUNT(amount, 10, "The health that it takes"),
    RESERVED,
};
TABLE(damage);
#undef DEF

#define DEF lurk_stimulus_def
static const lurk_field stimulus[] = {
    PLAIN(observer, ID, "Who senses it"),
    PLAIN(target, ID, "Who is sensed, if anyone"),
    COUNT(sense, LURK_SENSE_HOST, LURK_SENSE_HOST, LURK_SENSE_LAST, "The game's number for it"),
    OPTIONAL_POINT(position, "Where the target seems to be; unset is where it is"),
    VECTOR(velocity, 0, "length/s", "How it seems to move"),
    MEMORY,
};
TABLE(stimulus);
#undef DEF

#define DEF lurk_view_def
static const lurk_field view[] = {
    PLAIN(owner, ID, "The player whose camera it is, if any"),
    WORLD_LAYERS(blocking_layers, "The layers of solids that block this view"),
    POINT(position, "Where the camera is"),
    VECTOR(forward, 1, "", "Where it points"),
    VECTOR(up, 0, "", "The top of its picture, in 3D; zero for the world's up"),
    NUMBER(fov, 90, 1, 360, "degrees", "Its full width in 2D, and its full height in 3D"),
    NUMBER(aspect, 16.0 / 9, 0.01f, 100, "", "Width over height, in 3D"),
    LENGTH(far_distance, 100, "The fog: nothing farther is watched"),
    NUMBER(margin, 0, 0, 180, "degrees", "Added at every edge, for turning between ticks"),
    LENGTH(eye_height, 1.6, "Above its owner's feet, in 3D, when it follows"),
    BOOL(follows, 1, "On: it is at its owner's eye and looks where that faces"),
    BOOL(enabled, 1, "Off: it watches nothing"),
    MIN_LIGHT,
    RESERVED,
};
TABLE(view);
#undef DEF

#define DEF lurk_awareness_def
static const lurk_field awareness[] = {
    TIME(rise_time, 0.4, "From 0 to 1, for a still, lit target right before its eyes"),
    SHARE(far_share, 0.25, "The share of that rate at the sensor's range"),
    SHARE(edge_share, 0.4, "The share of it at the cone's edge"),
    SCALED(motion_speed, 5, "length/s", "The speed at which a target draws the eye most"),
    NUMBER(motion_gain, 2, 1, 1000, "", "Multiplies the rate at that speed"),
    NUMBER(alert_gain, 2, 1, 1000, "", "Multiplies the rate while it is alert"),
    TIME(hold_time, 1, "From losing sight until it begins to fall"),
    TIME(fall_time, 8, "From 1 to 0"),
    SHARE(suspicion, 0.3, "Where the level \"suspicious\" begins"),
    FLAGS(attitudes, attitudes, LURK_WATCH_HOSTILE,
          "The attitudes of the targets that it applies to"),
};
TABLE(awareness);
#undef DEF

#define DEF lurk_lamp_def
static const lurk_field lamp[] = {
    PLAIN(owner, ID, "The actor that carries it, if any"),
    WORLD_LAYERS(blocking_layers, "The layers of solids that cast its shadows"),
    POINT(position, "Where it is, in its owner's frame if it has one"),
    VECTOR(direction, 1, "", "Where its cone points"),
    LENGTH(range, 8, "Where its light ends"),
    NUMBER(brightness, 1, 0, 1000, "", "Its light at the lamp itself; 1 is full"),
    NUMBER(fov, 360, 1, 360, "degrees", "Its cone's full width"),
    BOOL(enabled, 1, "Off: it is put out"),
};
TABLE(lamp);
#undef DEF

#define DEF lurk_smoke_def
static const lurk_field smoke[] = {
    POINT(a, "A centre, an end or a corner"),
    POINT(b, "The same centre, the other end or the opposite corner"),
    LENGTH(radius, 2, "Round the segment from a to b; 0 makes it a box"),
    LENGTH(depth, 3, "How much of it hides all"),
};
TABLE(smoke);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
