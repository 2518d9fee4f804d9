// Takes the place of the window in a build without SDL2 or Cairo.
#include "commands.h"
#include "print.h"

exit_status play_command(session *s, const options *o) {
  (void)s, (void)o;
  complain("\"lurk play\" needs SDL2 and Cairo: install libsdl2-dev and libcairo2-dev, and build "
           "Lurk again");
  return BAD_INPUT;
}
