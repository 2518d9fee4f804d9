# Copies the log of run.gd, and fails unless the file ran to its end with exactly the errors that
# each test expects. A failed check or an error in a script can never be expected.

function fault(reason) { faults = faults "FAIL " test ": " reason "\n" }

function excuse(text,    i) {
  for (i = 1; i <= error_count; i++)
    if (i in errors && index(errors[i], text)) {
      delete errors[i]
      return 1
    }
  return 0
}

function close_test(next_test,    i) {
  for (i = 1; i <= expected_count; i++)
    if (!excuse(expected[i])) fault("no error said: " expected[i])
  for (i = 1; i <= error_count; i++)
    if (i in errors) fault("unexpected " errors[i])
  split("", errors)
  error_count = expected_count = 0
  test = next_test
}

BEGIN { test = "loading" }

{
  gsub(/\033\[[0-9;]*m|\r/, "")
  print
}

/^TEST: / { close_test($2); next }
/^END: / { close_test("exit"); ended = 1; next }
/^EXPECT: / { expected[++expected_count] = substr($0, 9); next }
/^(USER )?(ERROR: FAILED|SCRIPT ERROR|SHADER ERROR):/ { fault($0); next }
/^(USER )?(ERROR|WARNING):|^Leaked instance|^Orphan StringName|^Unicode parsing error/ {
  errors[++error_count] = $0
}

END {
  if (!ended) fault("the file did not run to its end")
  close_test("")
  printf "%s", faults
  exit faults != ""
}
