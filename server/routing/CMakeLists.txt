wend_library(routing
  SOURCES
    cost_matrix.cc navigator.cc path.cc path_batch.cc route_cache.cc route_store.cc router.cc
    routing.cc solver.cc
    index/attachment.cc index/hub_buckets.cc index/index_build.cc index/index_reader.cc
    index/label_index.cc index/landmark_index.cc index/numbering.cc index/patch_gates.cc
    index/patch_join.cc index/patch_labels.cc
    network/closings.cc network/compass.cc network/hop_memo.cc network/loops.cc network/network.cc
    network/ports.cc network/search.cc network/snapping.cc
    query/cost_limit.cc query/finder.cc query/goals.cc query/held_route.cc query/place_ends.cc
    query/query_check.cc query/restrictions.cc query/walk_out.cc
    repair/breach.cc repair/difference.cc repair/guest_book.cc repair/old_bound.cc
    repair/opening_bound.cc repair/openings.cc repair/repair.cc repair/reviser.cc
    upkeep/index_keeper.cc upkeep/shelf.cc
  USES wend::runtime wend::search wend::worlds absl::flat_hash_map absl::hash absl::strings)
