// The queue for paths, and the search under way.
//
// A search is saved as what it was asked: its goal, and each start that it was aimed at with the
// work that it did there. Restoring asks the same again.
#include "snapshot/snapshot.h"

typedef struct ticket_row {
  uint32_t actor;
  float x, y;
  bool may_share; // It was in the queue when the search began.
} ticket_row;

typedef struct planner_row {
  uint32_t restarts, client, candidate, mesh;
  bool is_spoiled; // The navmesh has changed since the search began.
  lk_pass pass;
  lk_xy shared_goal;
  lk_vec goal;
  uint32_t outcome;
} planner_row;

static const lurk_member ticket_members[] = {
    LK_MEMBER(ticket_row, actor, INT32), LK_MEMBER(ticket_row, x, FLOAT),
    LK_MEMBER(ticket_row, y, FLOAT), LK_MEMBER(ticket_row, may_share, BOOL)};
static const lurk_member planner_members[] = {
    LK_MEMBER(planner_row, restarts, INT32),     LK_MEMBER(planner_row, client, INT32),
    LK_MEMBER(planner_row, candidate, INT32),    LK_MEMBER(planner_row, mesh, INT32),
    LK_MEMBER(planner_row, is_spoiled, BOOL),    LK_MEMBER(planner_row, pass, INT32),
    LK_MEMBER(planner_row, shared_goal, DOUBLE), LK_MEMBER(planner_row, goal, DOUBLE),
    LK_MEMBER(planner_row, outcome, INT32)};
static const lurk_member aim_members[] = {
    LK_MEMBER(lk_aim, spot.at, DOUBLE), LK_MEMBER(lk_aim, address, INT32),
    LK_MEMBER(lk_aim, work, INT64), LK_MEMBER(lk_aim, is_over, BOOL)};

static const lk_layout tickets = LK_ROWS("path requests", ticket_members);
static const lk_layout planners = LK_ROWS("planner", planner_members);
// The search's goal, its starts, and last the end of its client's path.
static const lk_layout aims = LK_ROWS("search", aim_members);

static bool is_under_way(uint32_t client, uint32_t candidate) {
  return client != LK_NO || candidate != LK_NO;
}

static planner_row row_of(const lk_navigation *nav) {
  const lk_planner *planner = &nav->planner;
  const lk_navmesh *mesh = planner->search.mesh;
  planner_row row = {
      .restarts = planner->restarts, .client = planner->client, .candidate = planner->candidate};
  if (!is_under_way(row.client, row.candidate)) return row;
  while (nav->meshes.at[row.mesh] != mesh) row.mesh++;
  row.is_spoiled = planner->version != mesh->version || lk_is_stale(mesh);
  if (row.is_spoiled) return row;
  row.pass = planner->search.pass;
  row.shared_goal = planner->shared_goal;
  if (row.client == LK_NO) return row;
  row.goal = planner->goal;
  row.outcome = planner->outcome;
  return row;
}

static void put_aim(lk_saver *saver, const lk_navmesh *mesh, lk_aim aim) {
  aim.address = lk_address_of(mesh, aim.spot.cell);
  lk_put_row(saver, &aim);
}

void lk_save_planner(lk_saver *saver, const lurk_world *world) {
  const lk_planner *planner = &world->navigation.planner;
  planner_row row = row_of(&world->navigation);
  bool is_searching = is_under_way(row.client, row.candidate) && !row.is_spoiled;
  lk_begin_table(saver, &tickets);
  for (uint32_t i = planner->first; i != LK_NO; i = planner->tickets.at[i].next) {
    const lk_ticket *ticket = &planner->tickets.at[i];
    lk_put_row(saver, &(ticket_row){i, ticket->x, ticket->y,
                                    is_searching && ticket->number <= planner->sharing_end});
  }
  lk_begin_table(saver, &planners);
  lk_put_row(saver, &row);
  lk_begin_table(saver, &aims);
  if (!is_searching) return;
  for (uint32_t i = 0; i < planner->aims.count; i++)
    put_aim(saver, planner->search.mesh, planner->aims.at[i]);
  put_aim(saver, planner->search.mesh,
          (lk_aim){.spot = row.client != LK_NO ? planner->end : planner->search.goal});
}

static lurk_status load_queue(lk_loader *loader) {
  lk_navigation *nav = &loader->next.navigation;
  lk_cursor rows;
  lk_open_table(&loader->contents, &tickets, &rows);
  while (rows.left > 0) {
    ticket_row row = {.actor = LK_NO};
    LK_EXPECT(loader, lk_take_row(&rows, &row) && lk_mover_of(nav, row.actor), tickets.name);
    LK_EXPECT(loader, !lk_is_waiting(nav, row.actor), tickets.name);
    lk_request_path(nav, row.actor);
    lk_ticket *ticket = &nav->planner.tickets.at[row.actor];
    ticket->x = row.x;
    ticket->y = row.y;
    if (row.may_share) nav->planner.sharing_end = ticket->number;
  }
  return LURK_OK;
}

static bool is_queued(const lk_navigation *nav, uint32_t actor) {
  return actor == LK_NO || (lk_mover_of(nav, actor) && lk_is_waiting(nav, actor));
}

static lurk_status load_aims(lk_loader *loader) {
  lk_planner *planner = &loader->next.navigation.planner;
  lk_cursor rows;
  lk_open_table(&loader->contents, &aims, &rows);
  LK_EXPECT(loader, rows.left >= 3, aims.name);
  LK_ROOM(loader, lk_reserve(loader->context, planner->aims, rows.left));
  while (rows.left > 0) {
    lk_aim *aim = &planner->aims.at[planner->aims.count++];
    LK_EXPECT(loader, lk_take_row(&rows, aim) && lk_is_within(aim->spot.at, LK_FARTHEST),
              aims.name);
  }
  planner->is_resuming = true;
  return LURK_OK;
}

lurk_status lk_load_planner(lk_loader *loader) {
  lk_navigation *nav = &loader->next.navigation;
  const lk_navigation *ground = &loader->world->navigation;
  lk_planner *planner = &nav->planner;
  if (!loader->has_same_ground) return LURK_OK;
  LK_TRY(load_queue(loader));
  lk_cursor rows;
  planner_row row = {.client = LK_NO, .candidate = LK_NO};
  lk_open_table(&loader->contents, &planners, &rows);
  LK_EXPECT(loader, lk_take_row(&rows, &row) && row.restarts <= LK_MOST_RESTARTS, aims.name);
  planner->restarts = row.restarts;
  if (!is_under_way(row.client, row.candidate)) return LURK_OK;
  LK_EXPECT(loader, is_queued(nav, row.client) && is_queued(nav, row.candidate), aims.name);
  LK_EXPECT(loader, row.mesh < ground->meshes.count && ground->meshes.at[row.mesh], aims.name);
  LK_EXPECT(loader, row.client == LK_NO || nav->movers.at[row.client].mesh == row.mesh, aims.name);
  planner->client = row.client;
  planner->candidate = row.candidate;
  planner->search.mesh = ground->meshes.at[row.mesh];
  if (row.is_spoiled) return LURK_OK;
  LK_EXPECT(loader, lk_is_within(row.goal, LK_FARTHEST) && row.outcome <= LURK_PATH_COMPLETE,
            aims.name);
  LK_EXPECT(loader, row.client == LK_NO || row.outcome != LURK_PATH_NONE, aims.name);
  planner->search.pass = row.pass;
  planner->shared_goal = row.shared_goal;
  planner->goal = row.goal;
  planner->outcome = (lurk_outcome)row.outcome;
  return load_aims(loader);
}
