pegwise_add_layer(cli cli PUBLIC pegwise::io pegwise::solvers PRIVATE Boost::program_options hwy::hwy)
target_compile_definitions(pegwise_cli PRIVATE PEGWISE_VERSION="${PROJECT_VERSION}")
target_compile_options(pegwise_cli PRIVATE $<$<CONFIG:Release>:-O1>) # no hot loop is here, and it builds faster

pegwise_add_catalogue(pegwise_catalogue)
add_library(pegwise::catalogue ALIAS pegwise_catalogue)
pegwise_add_program(pegwise pegwise_catalogue)
