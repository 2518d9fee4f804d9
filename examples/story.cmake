# Runs PROGRAM, and fails unless it succeeds and each line of its output matches the same line of
# the file STORY, which holds regular expressions.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
message("${output}")

# A semicolon would split a list.
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "[^\n]+" lines "${output}")
# A debug build of Chipmunk, such as Debian's, announces itself.
list(FILTER lines EXCLUDE REGEX "^(Initializing cpSpace|Compile with -DNDEBUG)")
file(STRINGS ${STORY} patterns ENCODING UTF-8)
foreach(line pattern IN ZIP_LISTS lines patterns)
  if(NOT "${line}" MATCHES "^${pattern}$")
    message(FATAL_ERROR "Expected: ${pattern}\nPrinted: ${line}")
  endif()
endforeach()
