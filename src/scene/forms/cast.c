// Kinds, actors and their machines.
#include "cast/blueprint.h"
#include "rows.h"

#define REMOVABLE(def) EITHER(SETTINGS(def), SWITCH)
#define SEVERAL(def, most) EITHER(SETTINGS(def), LIST(0, most, SETTINGS(def)), SWITCH)
#define STATES EITHER(ANY_TEXT, LIST(1, LURK_MAX_STATES, NAME))

static const lks_key kind_keys[] = {
    KEY("kind", VALUE(TEXT, .max = LURK_MAX_NAME, .name_at = lurk_get_stock_kind_name),
        "A stock kind, or one of the scene's, whose settings take the place of the defaults"),
    KEY("at", POINT, "Its centre in 2D, and its feet in 3D"),
    KEY("sight", SEVERAL(SIGHT, LKS_MAX_SENSORS), "A sensor or a list of them; false for none"),
    KEY("hearing", REMOVABLE(HEARING), "How it hears; false for not at all"),
    KEY("touch", REMOVABLE(TOUCH), "How it feels bodies; false for not at all"),
    KEY("sight_points", LIST(0, LURK_MAX_SIGHT_POINTS, POINT),
        "Where it can be seen, as offsets for an actor that faces +x"),
    KEY("patrol", LIST(0, LURK_MAX_PATROL_POINTS, EITHER(POINT, OBJECT(stop))), "Points to walk"),
    KEY("health", EITHER(SETTING(HEALTH, "health"), OFF), "Its health; false if it does not die"),
    KEY("view", SEVERAL(VIEW, LKS_MAX_VIEWS), "A player's camera, or a list of them"),
    KEY("awareness", REMOVABLE(AWARENESS), "How it grows sure of what it sees"),
    KEY("vigilance", REMOVABLE(VIGILANCE), "How it finds evidence"),
    PRESET("alertness", ALERTNESS, "\"calm\"", "How it starts"),
    PRESET("light", LIGHT, "\"world\"", "The light on it, whatever the lamps give"),
    KEY("attack", SETTINGS(ATTACK), "How it strikes or shoots"),
    KEY("angel", SETTINGS(ANGEL), "How it moves while nobody watches"),
    KEY("search", REMOVABLE(SEARCH), "Its search map; with false it wanders instead"),
    KEY("states", TABLE(VALUE(WORD, .name_at = lurk_get_stock_state_name)),
        "From a name of your choice to a stock state"),
    KEY("start", NAME, "The state to start in"),
    KEY("facts", LIST(0, LURK_MAX_FACTS, NAME), "The names of facts that the script sets"),
    KEY("rules", LIST(0, LURK_MAX_RULES, OBJECT(rule)), "Rules to add"),
    KEY("remove_rules", LIST(0, LURK_MAX_RULES, OBJECT(removed_rule)), "Inherited rules to remove"),
    {0}};

const lks_form lks_kind_form = {.name = "kind",
                                .keys = kind_keys,
                                .def_count = 3,
                                .defs = {LURK_DEF_ACTOR, LURK_DEF_MOVEMENT, LURK_DEF_ENEMY}};

static const lks_key actor_keys[] = {KEY("name", NAME, "A name that no other actor has"), {0}};

const lks_form lks_actor_form = {.name = "actor", .base = &lks_kind_form, .keys = actor_keys};

static const lks_key spawn_keys[] = {
    KEY("name", NAME, "Its name; with a count, they are NAME.1, NAME.2 and so on"),
    PRESET("count", WHOLE(1, LKS_MAX_ITEMS), "1", "How many"),
    PRESET("every", SECONDS, "0", "Seconds between one and the next"),
    KEY("unwatched", OBJECT(unwatched), "In place of \"at\": somewhere that no view watches"),
    {0}};

const lks_form lks_spawn_form = {.name = "spawn", .base = &lks_kind_form, .keys = spawn_keys};

static const lks_key unwatched_keys[] = {
    NEEDED("from", PLACE, "A point or an actor, from which the place can be reached"),
    PRESET("min_range", LENGTH, "5", "The nearest that it may be; the default is in metres"),
    PRESET("max_range", LENGTH, "20", "The farthest that it may be; the default is in metres"),
    {0}};

const lks_form lks_unwatched_form = {.name = "unwatched", .keys = unwatched_keys};

static const lks_key stop_keys[] = {NEEDED("at", POINT, "Where it stops"),
                                    KEY("wait", SETTING(ENEMY, "wait"), "Seconds to stand there"),
                                    KEY("look", POINT, "The direction to face there"),
                                    {0}};

const lks_form lks_stop_form = {.name = "stop", .keys = stop_keys};

static const lks_key rule_keys[] = {
    NEEDED("from", STATES, "A state, a list of states, \"any\" or \"any but hurt, stagger\""),
    NEEDED("to", NAME, "The state that it leads to"),
    NEEDED("when", ANY_TEXT, "The condition, such as \"health < 30 and not alarm\""),
    PRESET("priority", WHOLE(-LKS_HIGHEST_PRIORITY, LKS_HIGHEST_PRIORITY), "0", "The highest wins"),
    KEY("reason", TEXT(LURK_MAX_REASON), "What explanations say; by default the condition"),
    {0}};

const lks_form lks_rule_form = {.name = "rule", .keys = rule_keys};

static const lks_key removed_rule_keys[] = {
    PRESET("from", STATES, "\"any\"", "The states that they lead from"),
    NEEDED("to", NAME, "The state that they lead to"),
    {0}};

const lks_form lks_removed_rule_form = {.name = "removed_rule", .keys = removed_rule_keys};
