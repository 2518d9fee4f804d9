#include "throng.h"

#include "vec.h"

throng crowd;

void begin(conditions given) {
  restart();
  crowd = (throng){.given = given};
}

walker *enlist(double x, double y, int side) {
  assert_true(crowd.count < MOST_WALKERS);
  walker *one = &crowd.walkers[crowd.count++];
  *one = (walker){.id = add_actor(x, y, side && crowd.given.two_teams ? PLAYERS : GUARDS),
                  .radius = BODY * place.scale,
                  .speed = SPEED * place.scale,
                  .position = at(x, y)};
  SET_MOVEMENT(one->id, host_moves, crowd.given.host_moves);
  lurk_sight_def sight = level_sight();
  sight.notice_radius = 2 * place.scale;
  if (crowd.given.two_teams) add_sensor(one->id, sight);
  return one;
}

void resize(walker *one, double radius, double speed) {
  SET_ACTOR(one->id, radius, (float)(one->radius = radius * place.scale));
  SET_ACTOR(one->id, speed, (float)(one->speed = speed * place.scale));
}

walker *send_across(double x, double y, double to_x, double to_y, int side) {
  walker *one = enlist(x, y, side);
  face(one->id, to_x - x, to_y - y);
  go_to(one->id, at(to_x, to_y));
  return one;
}

static double separation_of(const walker *one) {
  double least = INFINITY;
  for (const walker *other = crowd.walkers; other < crowd.walkers + crowd.count; other++) {
    vec offset = minus(widen(one->position), widen(other->position));
    double touch = one->radius + other->radius, squared = dot(offset, offset);
    if (other != one && squared < least * touch * touch) least = squared / (touch * touch);
  }
  return sqrt(least);
}

// The game moves it just as it intends, and tells Lurk its velocity.
static void carry(const walker *one, lurk_intent intent) {
  lurk_poses_def poses = lurk_default_poses(world);
  poses.actors = &one->id;
  poses.velocities = &intent.velocity;
  poses.count = 1;
  assert_ok(lurk_set_poses(world, &poses));
  follow_intent(one->id, 1.0 / crowd.given.rate);
}

static void follow(walker *one, outcome *sum) {
  lurk_intent intent = intent_of(one->id);
  if (crowd.given.host_moves) carry(one, intent);
  lurk_vec3 position = position_of(one->id);
  vec now = widen(intent.velocity), before = widen(one->velocity);
  double squared = one->speed * one->speed;
  sum->fastest = fmax(sum->fastest, sqrt(dot(now, now) / squared));
  sum->reversals +=
      dot(now, before) < 0 && fmin(dot(now, now), dot(before, before)) > squared / 100;
  if (one->walked > 0 && one->arrived_at == 0) {
    sum->shake += distance_between(intent.velocity, one->velocity) / one->speed;
    sum->turning += 2 * asin(fmin(distance_between(intent.facing, one->facing) / 2, 1)) * 180 / PI;
  }
  one->walked += distance_between(position, one->position) / place.scale;
  one->position = position;
  one->velocity = intent.velocity;
  one->facing = intent.facing;
}

static void read_events(outcome *sum) {
  for (uint32_t i = 0; i < lurk_count_events(world); i++) {
    lurk_event event = event_at(i);
    sum->blocked += event.type == LURK_EVENT_BLOCKED;
    for (uint32_t j = 0; event.type == LURK_EVENT_ARRIVED && j < crowd.count; j++)
      if (crowd.walkers[j].id == event.actor) crowd.walkers[j].arrived_at = sum->seconds;
  }
}

outcome run_crowd(double limit) {
  outcome sum = {.closest = INFINITY, .going = 1};
  double tick_length = 1.0 / crowd.given.rate, spent = 0;
  while (sum.going > 0 && sum.seconds < limit) {
    step(tick_length);
    sum.seconds += tick_length;
    read_events(&sum);
    for (uint32_t i = 0; i < crowd.count; i++) follow(&crowd.walkers[i], &sum);
    sum.going = 0;
    for (uint32_t i = 0; i < crowd.count; i++) {
      if (!is_going(crowd.walkers[i].id)) continue;
      double separation = separation_of(&crowd.walkers[i]);
      sum.going++;
      sum.closest = fmin(sum.closest, separation);
      sum.overlap += separation < 0.9 ? tick_length : 0;
      spent += tick_length;
    }
    if (crowd.watch) crowd.watch();
  }
  spent = fmax(spent, tick_length);
  sum.overlap /= spent, sum.reversals /= spent, sum.shake /= spent, sum.turning /= spent;
  return sum;
}

static double jiggle(double most) { return most * random_int(-100, 100) / 100; }

static void shuffle(int *order, int count) {
  for (int i = 0; i < count; i++) {
    int other = random_int(0, i);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

// Blocks five abreast, whose front ranks start 6 from the middle.
static void swap_blocks(int count) {
  for (int side = 0; side < 2; side++) {
    int order[MOST_WALKERS];
    shuffle(order, count);
    double sign = side != crowd.given.mirrored ? 1 : -1;
    for (int i = 0; i < count; i++) {
      int rank = i / 5, to_rank = order[i] / 5;
      double dx = jiggle(0.15), dy = jiggle(0.15);
      send_across(sign * (6 + 1.2 * rank) + dx, 1.2 * (i % 5 - 2) + dy, -sign * (8 + 2 * to_rank),
                  1.7 * (order[i] % 5 - 2), side);
    }
  }
}

void lay_doorway_swap(double bodies) {
  add_floor(-30, -4, 30, 4, BODY);
  add_doorway(-bodies * BODY, bodies * BODY);
  swap_blocks(50);
}

void lay_four_rooms(void) {
  static const double spans[][2] = {{-13, -7}, {-5.8, 5}, {7, 13}};
  add_floor(-12, -12, 12, 12, BODY);
  for (uint32_t i = 0; i < COUNT(spans); i++) {
    add_wall(spans[i][0], -0.5, spans[i][1], 0.5);
    add_wall(-0.5, spans[i][0], 0.5, spans[i][1]);
  }
  for (int i = 0; i < 64; i++) {
    int room = i % 4, seat = i / 4, file = seat % 4, rank = seat / 4;
    int to = (room + 1 + seat % 3) % 4;
    send_across((room & 1 ? 1 : -1) * (3 + 2 * file + jiggle(0.3)),
                (room & 2 ? 1 : -1) * (3 + 2 * rank), (to & 1 ? 1 : -1) * (3 + 2.6 * file),
                (to & 2 ? 1 : -1) * (3.5 + 2.5 * rank), 0);
  }
}

void lay_open_swap(void) {
  add_floor(-30, -15, 30, 15, BODY);
  swap_blocks(25);
}

void lay_ring(int count, double radius, double scatter) {
  add_floor(-30, -30, 30, 30, BODY);
  for (int i = 0; i < count; i++) {
    double x = radius * cos(2 * PI * i / count), y = radius * sin(2 * PI * i / count);
    double dx = jiggle(scatter), dy = jiggle(scatter);
    send_across(x + dx, y + dy, -x, -y, i % 2);
  }
}

void lay_gathering(void) {
  add_floor(-30, -15, 30, 15, BODY);
  for (int rank = 0; rank < 10; rank++)
    for (int file = -2; file <= 2; file++)
      send_across(-8 - 1.2 * rank, 1.2 * file + jiggle(0.15), 0, 0, 0);
}

void lay_single_file(int count) {
  add_floor(-30, -6, 30, 6, BODY);
  add_wall(-5, 1.1 * BODY, 5, 7);
  add_wall(-5, -7, 5, -1.1 * BODY);
  for (int i = 0; i < count; i++) {
    send_across(-6 - 1.2 * i, jiggle(0.2), 25 - 2 * i, 2, 0);
    send_across(6 + 1.2 * i, jiggle(0.2), -25 + 2 * i, -2, 1);
  }
}

void lay_heap(int count) {
  add_floor(-30, -30, 30, 30, BODY);
  for (int i = 0; i < count; i++) send_across(0, 0, 15 * cos(0.12 * i), 15 * sin(0.12 * i), 0);
}

void lay_pack(int count, double distance) {
  add_floor(-30, -15, 30, 15, BODY);
  player = add_actor(0, 0, PLAYERS);
  for (int i = 0; i < count; i++) {
    int rank = i / 3;
    walker *one = enlist(-5 - 1.2 * rank, 1.2 * (i % 3 - 1) + jiggle(0.15), 0);
    add_sensor(one->id, level_sight());
    assert_ok(lurk_go_to(world, one->id, at(0, 0), (float)distance * place.scale));
  }
}
