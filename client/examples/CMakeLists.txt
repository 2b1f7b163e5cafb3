# Each game is a program, example_NAME, that plays against a server and tells its story.
add_library(wend_game STATIC game.cc)
target_link_libraries(wend_game PUBLIC wend::client absl::str_format absl::strings)
add_custom_target(examples)
foreach(game bridge dungeon mansion skirmish village)
  add_executable(example_${game} ${game}.cc)
  target_link_libraries(example_${game} PRIVATE wend_game)
  add_dependencies(examples example_${game})
endforeach()

# The shortest way from a map to a path: through a server, and with the engine linked in.
add_executable(example_path path.cc)
target_link_libraries(example_path PRIVATE wend::client wend::read_map)
add_executable(example_linked linked.cc)
target_link_libraries(example_linked PRIVATE wend::engine)
add_dependencies(examples example_path example_linked)
