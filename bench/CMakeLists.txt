add_executable(pegwise_ratios ratios.cpp)
target_link_libraries(pegwise_ratios PRIVATE pegwise::catalogue pegwise::io)
