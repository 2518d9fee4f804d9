// The commands. Each is given its file already loaded.
#ifndef LURK_CLI_COMMANDS_H
#define LURK_CLI_COMMANDS_H

#include "session.h"

exit_status run_command(session *s, const options *o);
exit_status play_command(session *s, const options *o);
exit_status sight_command(session *s, const options *o);
exit_status path_command(session *s, const options *o);
exit_status bake_command(session *s, const options *o);
exit_status why_command(session *s, const options *o);
exit_status exposure_command(session *s, const options *o);
exit_status check_command(session *s, const options *o);
exit_status info_command(session *s, const options *o);
exit_status schema_command(session *s, const options *o); // It has no file, so `s` is null.

// Prints the line of `lurk info` about one of the scene's navmeshes.
bool print_navmesh(const session *s, lurk_id id);

// Print to standard error the loader's warnings, or those and the first few of `lurk check`.
void mention_load_warnings(const session *s);
bool mention_warnings(const session *s);

#endif
