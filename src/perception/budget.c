// The ray budget: choosing which of a step's looks are taken, and which are put off.
//
// Every look is priced first, by running its range and cone alone. One that needs no ray is always
// taken. The others stand in line, those that have waited longest in front, and a step takes:
//
//   1. the first in line, whatever it costs;
//   2. those that hold a hostile in view, until they have had half the budget;
//   3. the rest of the line in order, up to the first that does not fit.
//
// The delay is bounded. A look that is taken goes behind all that still wait, so only the looks
// that are ahead of one when it is first put off can come before it in line, and each just once.
// Rule 1 takes one of them in every step: so with N sensors it waits for fewer than N steps. And in
// each step that it waits, what rules 1 and 3 take, with the look that did not fit, comes to more
// than half the budget B. All those are the look itself or ahead of it, and one that did not fit is
// first in the next step, so none is counted more than twice. If the dearest looks of all sensors
// add up to W rays, a wait of d steps therefore has d * B / 2 < 2 * W: it is under 4 * W / B.
#include "perception/gates.h"
#include "perception/work.h"

bool lk_recall_late_looks(lk_perception *p) {
  lk_work *work = p->work;
  work->late.count = work->put_off.count = 0;
  if (p->waiting_count == 0) return true;
  if (!lk_reserve(p->context, work->late, p->sensor_ids.slots.count)) return false;
  for (uint32_t i = 0; i < p->sensor_ids.slots.count; i++) {
    if (p->sights.at[i].waited == 0) continue;
    lk_push(work->late, i);
    lk_set_bit(&p->forced, i, work->any_forced = true);
  }
  return true;
}

static bool holds_hostile(const lk_perception *p, uint32_t sensor) {
  if (!lk_bit(&p->seeing, sensor)) return false;
  uint32_t owner = p->sensors.at[sensor].owner;
  const lk_percept *percepts = lk_percepts_of(p, owner);
  for (uint32_t i = 0; i < p->actors.at[owner].percepts.count; i++)
    if (percepts[i].attitude == LURK_HOSTILE && lk_sensor_sees(p, sensor, percepts[i].target))
      return true;
  return false;
}

// Leaves the free looks in the list, and puts the others in line. Returns what those cost.
static uint64_t form_line(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t count = work->looks.count;
  uint64_t total = 0;
  work->looks.count = work->line.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t sensor = work->looks.at[i], price = work->prices.at[sensor];
    if (price == 0) lk_push(work->looks, sensor);
    if (price == 0 || price == LK_IDLE) continue;
    lk_push(work->line, (uint64_t)~p->sights.at[sensor].waited << 32 | sensor);
    total += price;
  }
  return total;
}

// Rules 1 and 2, which take their looks out of the line. Returns what they cost.
static uint64_t take_urgent(lk_perception *p) {
  lk_work *work = p->work;
  uint32_t count = work->line.count, first = (uint32_t)work->line.at[0];
  uint64_t spent = work->prices.at[first];
  uint64_t most = LK_MIN(spent + work->ray_budget / 2, work->ray_budget);
  lk_push(work->looks, first);
  work->line.count = 0;
  for (uint32_t i = 1; i < count; i++) {
    uint32_t sensor = (uint32_t)work->line.at[i], price = work->prices.at[sensor];
    if (spent + price <= most && holds_hostile(p, sensor)) {
      lk_push(work->looks, sensor);
      spent += price;
    } else {
      lk_push(work->line, work->line.at[i]);
    }
  }
  return spent;
}

static void take_in_turn(lk_perception *p, uint64_t spent) {
  lk_work *work = p->work;
  for (uint32_t i = 0; i < work->line.count; i++) {
    uint32_t sensor = (uint32_t)work->line.at[i];
    spent += work->prices.at[sensor];
    if (spent <= work->ray_budget) {
      lk_push(work->looks, sensor);
    } else {
      lk_push(work->put_off, sensor);
      p->sensors.at[sensor].flags |= LK_PUT_OFF;
    }
  }
}

bool lk_ration_looks(lk_perception *p) {
  lk_work *work = p->work;
  if (work->ray_budget == LURK_NO_BUDGET) return true;
  uint32_t most = p->sensor_ids.slots.count;
  if (!lk_reserve(p->context, work->prices, most) || !lk_reserve(p->context, work->line, most) ||
      !lk_reserve(p->context, work->put_off, most) || !lk_reserve(p->context, work->late, most) ||
      !lk_reserve(p->context, work->spare_pairs, work->line.capacity) || !lk_price_looks(p))
    return false;
  if (form_line(p) <= work->ray_budget) {
    take_in_turn(p, 0);
    return true;
  }
  if (!lk_sort_pairs(p, &work->line)) return false;
  take_in_turn(p, take_urgent(p));
  return true;
}

void lk_count_waits(lk_perception *p) {
  const lk_work *work = p->work;
  for (uint32_t i = 0; i < work->late.count; i++)
    if (!(p->sensors.at[work->late.at[i]].flags & LK_PUT_OFF))
      p->sights.at[work->late.at[i]].waited = 0;
  for (uint32_t i = 0; i < work->put_off.count; i++) p->sights.at[work->put_off.at[i]].waited++;
  p->waiting_count = work->put_off.count;
  lk_unmark_put_off(p);
}

void lk_unmark_put_off(lk_perception *p) {
  lk_indices *put_off = &p->work->put_off;
  for (uint32_t i = 0; i < put_off->count; i++)
    p->sensors.at[put_off->at[i]].flags &= ~(uint32_t)LK_PUT_OFF;
  put_off->count = 0;
}
