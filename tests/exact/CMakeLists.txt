pkg_check_modules(GMP IMPORTED_TARGET gmp)
if(NOT GMP_FOUND)
  message(STATUS "Lurk: the exactness tests need GMP (libgmp-dev)")
  return()
endif()

# Scenes and comparisons. They use only the C library, so check-arm.sh can cross-build them.
add_library(exact_trials STATIC
  aim.c changes.c crowd.c gates.c hits.c people.c pieces.c recipes.c routes.c shapes.c support.c
  survey.c tape.c trial.c)
lurk_options(exact_trials)
target_link_libraries(exact_trials PUBLIC lurk::lurk $<$<NOT:$<BOOL:${MSVC}>>:m>)

add_library(exact_oracle STATIC clip.c oracle.c round.c)
lurk_options(exact_oracle)
target_link_libraries(exact_oracle PUBLIC exact_trials PRIVATE PkgConfig::GMP)

lurk_test(test_exact_cases exact_oracle)
lurk_test(test_exact_gates exact_oracle)
lurk_test(test_exact_lines exact_oracle)
lurk_test(test_exact_shortcuts exact_trials)

foreach(program exact_survey exact_replay)
  add_executable(${program} ${program}.c)
  lurk_options(${program})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(exact_survey PRIVATE exact_oracle)
target_link_libraries(exact_replay PRIVATE exact_trials)
