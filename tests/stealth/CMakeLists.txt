# Awareness, light, sound, news, evidence, searches and turns, on the support of the other tests.
add_library(stealth_test_support STATIC ears.c squad.c)
lurk_options(stealth_test_support)
target_link_libraries(stealth_test_support PUBLIC enemy_test_support snapshot_test_support)
target_include_directories(stealth_test_support PUBLIC ../enemies)

foreach(topic
  muffling guesses sound news
  awareness light
  search_map searchers hide_and_seek
  alertness alarms responders evidence turns
)
  lurk_test(test_${topic} stealth_test_support)
endforeach()
