// The field tables of machines, kinds and the stock enemies.
#include "base/tables/rows.h"

static const char *const blockables[] = BLOCKABLES;

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define DEF lurk_chart_def
static const lurk_field chart[] = {
    PLAIN(allocate, POINTER, "The game's allocator, in place of malloc"),
    PLAIN(release, POINTER, "Frees what allocate returned"),
    PLAIN(log, POINTER, "Gets error messages"),
    PLAIN(context, POINTER, "Passed to allocate, release and log"),
};
TABLE(chart);
#undef DEF

#define DEF lurk_state_def
static const lurk_field state[] = {
    PLAIN(enter, POINTER, "Called when the state begins"),
    PLAIN(update, POINTER, "Called in every step of it, unless it sleeps"),
    PLAIN(exit, POINTER, "Called when it ends"),
    PLAIN(context, POINTER, "Passed to all three"),
    COUNT(data_size, 0, 0, 1u << 20, "Bytes of scratch, zeroed each time the state begins"),
    BOOL(terminal, 0, "On: nothing leaves it"),
    PLAIN(members, POINTER, "What its data holds, for snapshots"),
    COUNT(member_count, 0, 0, LURK_MAX_MEMBERS, "With none, snapshots hold the raw bytes"),
    BOOL(ignores_friends, 0, "On: friends who pass in and out of sight do not wake it"),
};
TABLE(state);
#undef DEF

#define DEF lurk_fact_def
static const lurk_field fact[] = {
    PLAIN(read, POINTER, "Works out the value; null for one that each machine stores"),
    PLAIN(context, POINTER, "Passed to read"),
    BOOL(polled, 1, "Off: the value changes only when something wakes the machine"),
    RESERVED,
};
TABLE(fact);
#undef DEF

#define DEF lurk_machine_def
static const lurk_field machine[] = {
    PLAIN(user, USER, "The game's own value, passed to hooks"),
    SEED,
    RESERVED,
};
TABLE(machine);
#undef DEF

#define DEF lurk_spawn_def
static const lurk_field spawn[] = {
    PLAIN(kind, ID, "What to spawn"),
    PLAIN(user, USER, "The game's own value, returned in events, percepts and hooks"),
    PLAIN(name, NAME, "What explanations call it; null for the kind's name"),
    POINT(position, "Its centre in 2D, and its feet in 3D"),
    VECTOR(facing, 1, "", "Of any length"),
    COUNT(team, 1, 0, UINT32_MAX, "Its team; 0 is none"),
    RESERVED,
};
TABLE(spawn);
#undef DEF

#define DEF lurk_health_def
static const lurk_field health[] = {
    NUMBER(health, 100, 1e-6f, FAR, "", "Its health when it is unhurt"),
    RESERVED,
};
TABLE(health);
#undef DEF

#define DEF lurk_enemy_def
static const lurk_field enemy[] = {
    BOOL(knows_prey, 0, "On: it always knows where the nearest hostile is"),
    BOOL(back_and_forth, 0, "On: it turns round at the ends of its patrol; off: a loop"),
    TIME(wait, 0, "How long it stands at each patrol point"),
    NUMBER(calm_pace, 1, 0, 100, "", "The share of its speed when it idles, patrols or searches"),
    TIME(alert_time, 1, "How long it stares before it gives chase"),
    TIME(search_time, 5, "How long it searches, from reaching the last known position"),
    LENGTH(search_radius, 3, "How far from there it wanders"),
    NUMBER(retreat_health, 0.25, 0, 1, "", "It is weak below this share of its full health"),
    TIME(retreat_time, 3, "The shortest retreat"),
    TIME(hurt_time, 0.3, "How long a blow stops it"),
    AMOUNT(stagger_damage, FAR, "A blow of this much or more staggers it"),
    TIME(stagger_time, 0.8, "How long a stagger stops it"),
    LENGTH(knockback, 1.5, "How far a stagger carries it"),
    TIME(immunity, 0, "After being hurt or staggered, how long damage brings on neither"),
    TIME(alarm_time, 0, "How long it stays alert once it is back at rest; 0 is never alert"),
    TIME(drowsy_time, LONGEST_TIME, "How long it idles in peace before it is drowsy"),
    LENGTH(shout_radius, 0, "How far its calls to its allies carry"),
    LAYERS(radio, 0, "The radio channels that it also calls on"),
    TIME(shout_interval, 2, "Between calls while it sees a hostile"),
    TIME(relay_time, 1.25, "It passes on news of a hostile that is younger than this"),
    COUNT(max_responders, UINT32_MAX, 0, UINT32_MAX,
          "It acts on news of a target only if fewer allies than this do"),
    RESERVED,
};
TABLE(enemy);
#undef DEF

#define DEF lurk_attack_def
static const lurk_field attack[] = {
    LENGTH(reach, 2, "The farthest target, from position to position"),
    TIME(windup, 0.5, "From the start of an attack to its hit"),
    TIME(cooldown, 1, "From a hit to the start of the next attack"),
    AMOUNT(damage, 10, "The health that a hit takes"),
    LENGTH(keep_away, 5, "A shooter backs away from a target that is nearer than this"),
    SCALED(shot_speed, 0, "length/s", "A shooter aims ahead for a shot this fast; 0 aims straight"),
    FLAGS(blocks, blockables, LURK_BLOCKS_MOVEMENT, "A solid that blocks any of these stops it"),
    BOOL(host_deals, 0, "On: a hit is only an event, and the game deals the damage"),
    COUNT(max_attackers, UINT32_MAX, 1, UINT32_MAX,
          "The most that attack one target while it does"),
    RESERVED,
};
TABLE(attack);
#undef DEF

#define DEF lurk_angel_def
static const lurk_field angel[] = {
    LENGTH(sliver, 0.05, "How much of it shows when it stops at a corner"),
    TIME(overstare_time, 5, "How long it is stared at round a corner before it goes round"),
    LENGTH(min_retreat, 2, "The least that it backs off"),
    LENGTH(max_retreat, 3, "The most that it backs off"),
    BOOL(wary, 0, "On: a clear sightline freezes it, wherever the camera points"),
    BOOL(slips, 1, "Off: it never moves while watched, even to back off"),
};
TABLE(angel);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
