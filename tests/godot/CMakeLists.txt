if(NOT TARGET lurk_godot)
  return()
endif()

# Further arguments go to the script, after the build folder.
function(lurk_godot_test name script)
  add_test(NAME godot_${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(godot_${name} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS cases/test_*.gd)
foreach(case IN LISTS cases)
  string(REGEX REPLACE ".*/test_(.*)\\.gd$" "\\1" name ${case})
  lurk_godot_test(${name} run.sh ${name})
endforeach()
lurk_godot_test(editor editor.sh)
lurk_godot_test(harness harness.sh)
lurk_godot_test(quickstart quickstart.sh)
