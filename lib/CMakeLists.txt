pegwise_add_layer(core core PUBLIC Boost::headers fmt::fmt TBB::tbb Threads::Threads)
pegwise_add_layer(search search PUBLIC pegwise::core PRIVATE ${PEGWISE_XXHASH_LIBRARY})
target_include_directories(pegwise_search SYSTEM PRIVATE ${PEGWISE_XXHASH_HEADERS})
pegwise_add_layer(verify verify PUBLIC pegwise::core)
pegwise_add_layer(puzzles puzzles PUBLIC pegwise::search pegwise::verify PRIVATE Boost::graph hwy::hwy)
pegwise_add_layer(io io PUBLIC pegwise::puzzles nlohmann_json::nlohmann_json PRIVATE Boost::graph)
include(io/assets.cmake OPTIONAL)

pegwise_add_puzzle(pegwise::hanoi::Instance pegwise/puzzles/hanoi/instance.hpp)
