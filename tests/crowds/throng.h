// A crowd of walkers on the plan (see runner.h), some scenes for it, and a measure of how it went.
#ifndef LURK_TESTS_THRONG_H
#define LURK_TESTS_THRONG_H

#include "walking.h"

enum { MOST_WALKERS = 128 };

// The default speed of an actor, in metres a second.
#define SPEED 3.0

typedef struct conditions {
  int rate; // Ticks a second.
  bool host_moves;
  bool two_teams; // The second side is hostile, and all have sight with a notice radius of 2.
  bool mirrored;  // In scenes with two blocks, the first is on the right.
} conditions;

typedef struct walker {
  lurk_id id;
  double radius, speed; // In the world's units.
  lurk_vec3 position, velocity, facing;
  double walked;     // Metres.
  double arrived_at; // Seconds, or 0.
} walker;

typedef struct throng {
  conditions given;
  walker walkers[MOST_WALKERS];
  uint32_t count;
  void (*watch)(void); // Called after each tick, if set.
} throng;

extern throng crowd;

// Shares and rates are of the time that walkers spent under an order.
typedef struct outcome {
  double seconds;   // Until the last arrived.
  uint32_t going;   // How many had not when time ran out.
  uint32_t blocked; // Events.
  double closest;   // The least distance between two, as a share of that at which they touch.
  double overlap;   // The share of time spent nearer to someone than 0.9 of that.
  double reversals; // Turns of over 90 degrees in a tick, at over a tenth of its speed, a second.
  double shake;     // Change of velocity a second, in its own speeds.
  double turning;   // Change of facing, in degrees a second.
  double fastest;   // As a share of its speed.
} outcome;

// Starts afresh, in a new world with no floor.
void begin(conditions given);

// A walker with no order, on side 0 or 1.
walker *enlist(double x, double y, int side);
void resize(walker *one, double radius, double speed);
walker *send_across(double x, double y, double to_x, double to_y, int side);

// Ticks until nobody has an order, or for `limit` seconds.
outcome run_crowd(double limit);

// Two blocks of 50 in a corridor 8 wide swap ends through a doorway that is `bodies` wide. Each
// goes to a place in a grid, drawn at random, and then stands in the way of the rest.
void lay_doorway_swap(double bodies);

// 64 in four rooms, joined by doorways 1.5 to 2.5 bodies wide, each go to another room.
void lay_four_rooms(void);

// Two blocks of 25 swap places in the open.
void lay_open_swap(void);

// Each walker on a circle goes to the opposite point, give or take `scatter`.
void lay_ring(int count, double radius, double scatter);

// 50 are sent to the origin from one side.
void lay_gathering(void);

// Two files of `count` meet in a corridor that only one fits in.
void lay_single_file(int count);

// `count` start on one spot, and go to places on an arc.
void lay_heap(int count);

// `count` close on a hostile at the origin to within `distance`, all from one side.
void lay_pack(int count, double distance);

#endif
