// The field tables of evidence.
#include "base/tables/rows.h"

static const char *const clues[] = {"bodies", "doors", "traces", NULL};

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division): rows hold sizes and counts.
#define DEF lurk_vigilance_def
static const lurk_field vigilance[] = {
    FLAGS(finds, clues, LURK_FIND_ALL, "The evidence that it looks for"),
    TIME(interval, 0.25, "Between looks for evidence; 0 is every step"),
    TIME(memory, 3, "How long the place of a find is remembered"),
    RESERVED,
};
TABLE(vigilance);
#undef DEF

#define DEF lurk_evidence_def
static const lurk_field evidence[] = {
    PLAIN(door, ID, "A solid that is to be kept shut; none for a trace, such as blood"),
    PLAIN(user, USER, "The game's own value, returned when a trace is found"),
    POINT(position, "Where a trace is"),
    RESERVED,
};
TABLE(evidence);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
