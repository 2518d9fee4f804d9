// The entries of a script, by what they act on. script/verbs.c has the verbs that read these keys.
#include "rows.h"

#include <float.h>

#define REMOVE KEY("remove", SWITCH, "Removes it")
#define FACTS TABLE(EITHER(NUMBER(-DBL_MAX, DBL_MAX), SWITCH))
#define NOISE_LAYERS KEY("noise_layers", SETTING(NOISE, "layers"), "The layers of the noise")

static const lks_key entry_keys[] = {
    NEEDED("time", SECONDS, "When it plays, in seconds"),
    KEY("by", NAME, "The actor whose deed it is"),
    KEY("note", ANY_TEXT, "Text for \"lurk run\" to print among the events"),
    {0}};

static const lks_form entry_form = {.name = "entry", .keys = entry_keys};

static const lks_key actor_keys[] = {
    NEEDED("actor", NAME, "The actor to act on"),
    KEY("go_to", POINT, "Finds a path and walks there"),
    KEY("stop", SWITCH, "Ends the walk"),
    KEY("teleport", POINT, "Puts it there, and ends the walk"),
    KEY("face", POINT, "Turns it to this direction"),
    KEY("noise", LENGTH, "Makes a noise of this radius"),
    KEY("damage", SETTING(DAMAGE, "amount"), "Deals it a blow"),
    KEY("heal", SETTING(DAMAGE, "amount"), "Gives back health"),
    KEY("look_at", PLACE, "Turns it to a point or an actor, at its turn rate"),
    KEY("sight", SETTINGS(SIGHT), "Changes settings of all its sensors"),
    KEY("view", SETTINGS(VIEW), "Changes settings of all its views"),
    KEY("add_evidence", OBJECT(trace), "Drops a trace where it stands"),
    KEY("call", OBJECT(call), "Passes on what it knows"),
    KEY("alertness", ALERTNESS, "Changes its alertness"),
    KEY("light", LIGHT, "Changes the light on it"),
    KEY("suspend", SWITCH, "Suspends its brain; false resumes it"),
    KEY("state", NAME, "Requests a state"),
    KEY("finish", SWITCH, "Makes the fact \"done\" true in its present state"),
    KEY("facts", FACTS, "Sets facts that its kind declares"),
    KEY("reset", SWITCH, "Makes it as new where it stands"),
    REMOVE,
    KEY("within", LENGTH, "With \"go_to\": how near is near enough"),
    KEY("from", NAME, "With \"damage\": the actor that deals it"),
    KEY("at", POINT, "With \"noise\": where it is made"),
    NOISE_LAYERS,
    KEY("reason", TEXT(LURK_MAX_REASON), "With \"state\" or \"finish\": what explanations say"),
    {0}};

const lks_form lks_actor_entry_form = {
    "actor_entry", &entry_form, actor_keys, 2, {LURK_DEF_ACTOR, LURK_DEF_MOVEMENT}, true};

static const lks_key solid_keys[] = {
    NEEDED("solid", NAME, "The solid to act on"),
    KEY("enabled", SETTING(SOLID, "enabled"), "Off opens a door, and on shuts it"),
    KEY("position", SETTING(SOLID, "position"), "Moves it, in one jump"),
    KEY("rotation", SETTING(SOLID, "rotation"), "Turns it, in one jump"),
    KEY("layers", SETTING(SOLID, "layers"), "Changes the layers that it is on"),
    KEY("blocks", SETTING(SOLID, "blocks"), "Changes what it blocks"),
    REMOVE,
    {0}};

const lks_form lks_solid_entry_form = {
    .name = "solid_entry", .base = &entry_form, .keys = solid_keys};

static const lks_key lamp_keys[] = {NEEDED("lamp", NAME, "The lamp to act on"), REMOVE, {0}};

const lks_form lks_lamp_entry_form = {"lamp_entry",    &entry_form, lamp_keys, 1,
                                      {LURK_DEF_LAMP}, true};

static const lks_key smoke_keys[] = {NEEDED("smoke", NAME, "The smoke to act on"), REMOVE, {0}};

const lks_form lks_smoke_entry_form = {"smoke_entry",    &entry_form, smoke_keys, 1,
                                       {LURK_DEF_SMOKE}, true};

static const lks_key evidence_keys[] = {
    NEEDED("evidence", NAME, "The evidence to act on"), REMOVE, {0}};

const lks_form lks_evidence_entry_form = {
    .name = "evidence_entry", .base = &entry_form, .keys = evidence_keys};

static const lks_key world_keys[] = {
    KEY("noise", LENGTH, "Makes a noise of this radius, with no maker"),
    KEY("spawn", OBJECT(spawn), "Adds actors"),
    KEY("facts", FACTS, "Sets facts for every actor whose kind declares them"),
    KEY("attitudes", MANY(attitude), "Changes how teams regard each other"),
    KEY("ambient", SETTING(WORLD, "ambient"), "Changes the light where no lamp shines"),
    KEY("add_lamp", OBJECT(lamp), "Adds a lamp"),
    KEY("add_evidence", OBJECT(trace), "Adds a trace"),
    KEY("add_smoke", OBJECT(smoke), "Adds smoke"),
    KEY("blocking_layers", SETTING(WORLD, "blocking_layers"),
        "Changes the layers that block sight"),
    KEY("at", POINT, "With \"noise\": where it is made"),
    NOISE_LAYERS,
    {0}};

const lks_form lks_world_entry_form = {
    .name = "world_entry", .base = &entry_form, .keys = world_keys};

static const lks_key call_keys[] = {
    KEY("target", EITHER(NAME, NOTHING), "The actor to tell of; without one, a noise or a find"),
    {0}};

const lks_form lks_call_form = {
    .name = "call", .keys = call_keys, .def_count = 1, .defs = {LURK_DEF_CALL}};
