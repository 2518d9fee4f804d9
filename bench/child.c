#include "child.h"

#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

child start_child(const char *const *words) {
  int down[2], up[2];
  if (pipe(down) != 0 || pipe(up) != 0) fail("cannot make a pipe");
  child self = {.name = words[0], .process = fork()};
  if (self.process == 0) {
    dup2(down[0], STDIN_FILENO);
    dup2(up[1], STDOUT_FILENO);
    close(down[1]);
    execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(EXIT_FAILURE);
  }
  close(down[0]);
  close(up[1]);
  signal(SIGPIPE, SIG_IGN);
  self.to = fdopen(down[1], "wb");
  self.from = fdopen(up[0], "rb");
  if (self.process < 0 || !self.to || !self.from) fail("cannot start %s", self.name);
  return self;
}

void finish_child(child *self) {
  int status;
  fclose(self->to);
  fclose(self->from);
  if (waitpid(self->process, &status, 0) < 0 || status != 0) fail("%s failed", self->name);
}
