find_library(RECAST_LIBRARY Recast REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)

wend_library(formats
  SOURCES
    blank_grid.cc disk.cc document.cc file.cc graph_json.cc grid_text.cc load.cc references.cc
    editors/editor_map.cc editors/image.cc editors/ldtk.cc editors/ldtk_entity.cc editors/matrix.cc
    editors/outline.cc editors/tile_board.cc editors/tile_data.cc editors/tile_graph.cc
    editors/tiled.cc editors/tiled_layout.cc editors/tiled_map.cc editors/walls.cc
    meshes/bake.cc meshes/bake_tile.cc meshes/bake_tiles.cc meshes/detour.cc meshes/detour_tile.cc
    meshes/gltf.cc meshes/gltf_model.cc meshes/level.cc meshes/obj.cc
  USES wend::runtime wend::worlds absl::strings)
target_link_libraries(wend_formats PRIVATE
  absl::str_format nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml ${RECAST_LIBRARY}
  TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader ZLIB::ZLIB zstd::libzstd_shared)
