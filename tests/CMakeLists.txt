if(PKG_CONFIG_FOUND)
  pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND)
  message(STATUS "Lurk: the tests need cmocka (libcmocka-dev)")
  return()
endif()

# Builds NAME.c into a cmocka program and registers it. Further arguments are libraries to link.
# A program that exits with 77 is reported as skipped.
function(lurk_test name)
  add_executable(${name} ${name}.c)
  lurk_options(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE lurk::lurk PkgConfig::CMOCKA ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

foreach(part core navigation machines enemies angel crowds snapshots stealth determinism loads exact
             recast cli fuzz godot release)
  add_subdirectory(${part})
endforeach()
