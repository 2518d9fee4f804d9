# The language, warnings and floating-point rules for every target of the project.
function(lurk_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8 $<$<BOOL:${LURK_WERROR}>:/WX>)
  else()
    # A fused multiply-add rounds differently, so results would depend on the processor.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
      $<$<BOOL:${LURK_WERROR}>:-Werror>)
  endif()
endfunction()

# For the libraries, which a game may build with -march=native. Even with -ffp-contract=off, gcc's
# vectoriser fuses what looks like a product of complex numbers.
function(lurk_forbid_fusing target)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU")
    return()
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64|i.86)$")
    target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
  else()
    target_compile_options(${target} PRIVATE -fno-tree-loop-vectorize -fno-tree-slp-vectorize)
  endif()
endfunction()
