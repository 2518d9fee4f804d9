// The queue for paths: first come, first served, for as much work as a step's budget allows.
//
// Once a search has served the one at the front, it serves those behind who are going to the same
// place, for much less than searches of their own would cost.
#include "navigation/navigation.h"

enum {
  OVERHEAD = 8,          // The work of finding a path's two ends.
  SHARING_WINDOW = 1024, // How far down the queue it looks for the next to share a search.
};

// Goals in one cell share a search if they are within this many metres.
#define SHARING_METRES 1.0

void lk_request_path(lk_navigation *nav, uint32_t actor) {
  lk_planner *planner = &nav->planner;
  lk_ticket *ticket = &planner->tickets.at[actor];
  ticket->x = (float)nav->movers.at[actor].order.goal.x;
  ticket->y = (float)nav->movers.at[actor].order.goal.y;
  if (ticket->number) return;
  ticket->number = ++planner->last_number;
  ticket->previous = planner->last;
  ticket->next = LK_NO;
  *(planner->last == LK_NO ? &planner->first : &planner->tickets.at[planner->last].next) = actor;
  planner->last = actor;
  planner->waiting++;
}

void lk_withdraw_request(lk_navigation *nav, uint32_t actor) {
  lk_planner *planner = &nav->planner;
  lk_ticket *tickets = planner->tickets.at, *own = &tickets[actor];
  if (!own->number) return;
  own->number = 0;
  *(own->previous == LK_NO ? &planner->first : &tickets[own->previous].next) = own->next;
  *(own->next == LK_NO ? &planner->last : &tickets[own->next].previous) = own->previous;
  planner->waiting--;
  if (planner->candidate == actor) planner->candidate = own->next;
  if (planner->client == actor) planner->client = LK_NO;
}

void lk_abandon_search(lk_navigation *nav) { nav->planner.client = nav->planner.candidate = LK_NO; }

// Finds both ends of an actor's path. With no footing, or if it has just changed navmesh, it leaves
// the queue, and `mesh` is null.
static bool find_ends(lk_navigation *nav, uint32_t actor, lk_navmesh **mesh) {
  lk_planner *planner = &nav->planner;
  const lk_mover *mover = &nav->movers.at[actor];
  planner->search.work += OVERHEAD;
  *mesh = lk_find_feet(nav, actor);
  if (!*mesh || mover->spot.cell == LK_NO || mover->transit.link != LURK_NONE ||
      !lk_is_waiting(nav, actor)) {
    *mesh = NULL;
    nav->movers.at[actor].course.is_outdated = true;
    lk_withdraw_request(nav, actor);
    return true;
  }
  planner->goal = mover->order.goal;
  return lk_choose_end(*mesh, lk_pass_of(nav, actor), mover->spot, planner->goal, &planner->end,
                       &planner->outcome);
}

static bool take_client(lk_navigation *nav, uint32_t actor) {
  lk_planner *planner = &nav->planner;
  lk_aim aim = {.spot = nav->movers.at[actor].spot};
  if (!lk_reserve_more(lk_context_of(nav), planner->aims, 1) ||
      !lk_aim_search(&planner->search, aim.spot))
    return false;
  lk_push(planner->aims, aim);
  planner->client = actor;
  return true;
}

static bool serve_first(lk_navigation *nav) {
  lk_planner *planner = &nav->planner;
  uint32_t actor = planner->first;
  lk_navmesh *mesh;
  if (!find_ends(nav, actor, &mesh)) return false;
  if (!mesh) return true;
  if (!lk_reserve(lk_context_of(nav), planner->aims, SHARING_WINDOW / 16)) return false;
  planner->aims.count = 0;
  lk_push(planner->aims, (lk_aim){.spot = planner->end});
  if (!lk_begin_search(&planner->search, mesh, lk_pass_of(nav, actor), planner->end) ||
      !take_client(nav, actor))
    return false;
  planner->search.is_cold = lk_outgrows_cache(mesh);
  planner->version = mesh->version;
  planner->shared_goal = lk_flat(planner->goal);
  planner->sharing_end = planner->last_number;
  planner->candidate = planner->tickets.at[actor].next;
  return true;
}

static uint32_t next_with_near_goal(lk_navigation *nav) {
  lk_planner *planner = &nav->planner;
  double reach = SHARING_METRES * nav->terrain.metre;
  uint32_t actor = planner->candidate, looked = 0;
  for (; actor != LK_NO; actor = planner->tickets.at[actor].next, looked++) {
    const lk_ticket *ticket = &planner->tickets.at[actor];
    if (looked == SHARING_WINDOW || ticket->number > planner->sharing_end) {
      actor = LK_NO;
      break;
    }
    if (fabs(ticket->x - planner->shared_goal.x) <= reach &&
        fabs(ticket->y - planner->shared_goal.y) <= reach)
      break;
  }
  planner->search.work += looked / 64;
  return actor;
}

static bool serve_sharer(lk_navigation *nav) {
  lk_planner *planner = &nav->planner;
  const lk_search *search = &planner->search;
  uint32_t actor = planner->candidate = next_with_near_goal(nav);
  if (actor == LK_NO) return true;
  lk_pass pass = lk_pass_of(nav, actor);
  lk_navmesh *mesh = NULL;
  if (pass.opens == search->pass.opens && pass.actor == search->pass.actor &&
      !find_ends(nav, actor, &mesh))
    return false;
  if (mesh == search->mesh && planner->end.cell == search->goal.cell && !take_client(nav, actor))
    return false;
  if (planner->candidate == actor) planner->candidate = planner->tickets.at[actor].next;
  return true;
}

static bool deliver(lk_navigation *nav) {
  lk_planner *planner = &nav->planner;
  uint32_t actor = planner->client;
  if (!lk_pull_path(&planner->search, planner->end) ||
      !lk_set_course(nav, actor, &planner->search.path, planner->goal, planner->outcome))
    return false;
  lk_withdraw_request(nav, actor);
  planner->restarts = 0;
  nav->statistics.paths_planned++;
  return true;
}

static bool serve_client(lk_navigation *nav, uint64_t limit) {
  lk_search *search = &nav->planner.search;
  lk_aim *aim = &nav->planner.aims.at[nav->planner.aims.count - 1];
  uint64_t before = search->work;
  bool fits = lk_run_search(search, limit);
  aim->work += search->work - before;
  aim->is_over = search->is_over;
  return fits && (!search->is_over || deliver(nav));
}

static bool serve_queue(lk_navigation *nav, uint32_t budget) {
  lk_planner *planner = &nav->planner;
  lk_search *search = &planner->search;
  bool is_under_way = planner->client != LK_NO || planner->candidate != LK_NO;
  if (is_under_way && planner->version != search->mesh->version) {
    // A search that a changing level keeps spoiling gets twice the budget each time, so it ends.
    planner->restarts += planner->client != LK_NO && planner->restarts < LK_MOST_RESTARTS;
    lk_abandon_search(nav);
  }
  uint64_t start = search->work;
  bool fits = true;
  while (fits && planner->waiting > 0) {
    uint64_t limit = start + ((uint64_t)budget << (LK_MAX(planner->restarts, 1) - 1));
    if (search->work >= limit) break;
    if (planner->client == LK_NO)
      fits = planner->candidate == LK_NO ? serve_first(nav) : serve_sharer(nav);
    else
      fits = serve_client(nav, limit);
  }
  if (planner->waiting == 0) planner->restarts = 0;
  nav->statistics.path_work = (uint32_t)LK_MIN(search->work - start, UINT32_MAX);
  nav->statistics.paths_waiting = planner->waiting;
  return fits;
}

bool lk_catch_up(lk_navigation *nav) {
  if (!lk_resume(nav)) return false;
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    if (!nav->meshes.at[i]) continue;
    if (!lk_refresh(nav->meshes.at[i])) return false;
    lk_review_changes(nav, i);
  }
  return true;
}

lurk_status lk_plan(lk_navigation *nav, uint32_t budget) {
  nav->statistics = (lurk_statistics){0};
  if (!lk_catch_up(nav)) return lk_out_of_memory(lk_context_of(nav));
  for (uint32_t word = 0; nav->busy_count > 0 && word < lk_words_for(nav->movers.count); word++) {
    for (uint32_t *bits = &nav->restless.at[word]; *bits; *bits &= *bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(*bits);
      const lk_mover *mover = &nav->movers.at[actor];
      if (mover->order.is_given && lk_find_feet(nav, actor) && mover->spot.cell != LK_NO &&
          mover->transit.link == LURK_NONE)
        lk_tend_course(nav, actor);
    }
  }
  return serve_queue(nav, budget) ? LURK_OK : lk_out_of_memory(lk_context_of(nav));
}
