wend_library(routing
  SOURCES attachment.cc closings.cc guest_book.cc old_bound.cc repair.cc
          compass.cc cost_limit.cc finder.cc goals.cc held_route.cc hop_memo.cc index.cc index_keeper.cc
          label_index.cc landmark_index.cc navigator.cc network.cc numbering.cc patch_join.cc patch_labels.cc
          path.cc path_batch.cc cost_matrix.cc place_ends.cc restrictions.cc route_store.cc ports.cc query_check.cc route_cache.cc router.cc routing.cc
          search.cc shelf.cc snapping.cc solver.cc walk_out.cc
  USES wend::runtime wend::search wend::worlds absl::flat_hash_map absl::hash absl::strings)
