# lurk.wasm: the core and the scene library, for the npm package. build.sh configures this.
set(src ${PROJECT_SOURCE_DIR}/src)

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 0)
set(json_have_sync_builtins 0)
configure_file(${JANSSON_SOURCE}/src/jansson_config.h.in jansson/jansson_config.h)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
set(jansson_sources
  error.c hashtable.c load.c memory.c pack_unpack.c strbuffer.c strconv.c utf.c value.c)
list(TRANSFORM jansson_sources PREPEND ${JANSSON_SOURCE}/src/)
add_library(jansson OBJECT ${jansson_sources})
# With bulk memory, clang 14 would look for errno in thread storage, which wasi-libc lacks.
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H=1 NDEBUG _Thread_local=)
target_include_directories(jansson SYSTEM PUBLIC
  ${JANSSON_SOURCE}/src ${CMAKE_CURRENT_BINARY_DIR}/jansson)

include(${src}/scene/sources.cmake)
add_executable(lurk_wasm glue.c system.c ${scene_sources} ${src}/scene/text/disk_missing.c
  no_bake.c)
lurk_options(lurk_wasm)
target_include_directories(lurk_wasm PRIVATE ${src}/scene)
target_link_libraries(lurk_wasm PRIVATE jansson -Wl,--whole-archive lurk -Wl,--no-whole-archive)
set_target_properties(lurk_wasm PROPERTIES OUTPUT_NAME lurk SUFFIX .wasm
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The stack comes first and grows down, so an overflow traps before it can touch any data.
target_link_options(lurk_wasm PRIVATE -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export=free,--stack-first,-z,stack-size=1048576
  LINKER:--strip-all,--compress-relocations)

# The package ships this beside the module.
set(WASI_LIBC_NOTICE /usr/share/doc/wasi-libc/copyright CACHE FILEPATH "wasi-libc's licences")
file(READ ${JANSSON_SOURCE}/LICENSE jansson_notice)
file(READ ${WASI_LIBC_NOTICE} libc_notice)
file(WRITE ${PROJECT_BINARY_DIR}/lurk.wasm.LICENSE.txt
  "Besides Lurk, lurk.wasm holds Jansson and parts of wasi-libc.\n\n"
  "== Jansson ==\n\n${jansson_notice}\n== wasi-libc ==\n\n${libc_notice}")

# The same core as a WASI program, for the `js` check.
file(GLOB games ${PROJECT_SOURCE_DIR}/tests/determinism/*.c)
add_executable(games EXCLUDE_FROM_ALL ${games})
lurk_options(games)
target_link_libraries(games PRIVATE lurk)
target_link_options(games PRIVATE LINKER:--stack-first,-z,stack-size=1048576)
set_target_properties(games PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# All is built for size, but for the files in which a look spends its time.
foreach(target lurk jansson lurk_wasm)
  target_compile_options(${target} PRIVATE -Oz -flto)
endforeach()
set(hot geometry/kernels/wasm.c geometry/fans.c geometry/points.c perception/commit.c
  perception/clerks.c perception/doubts.c perception/look.c perception/plan.c perception/routine.c
  perception/survey.c perception/views.c)
list(TRANSFORM hot PREPEND ${src}/)
set_source_files_properties(${hot} TARGET_DIRECTORY lurk PROPERTIES COMPILE_OPTIONS -O2)
