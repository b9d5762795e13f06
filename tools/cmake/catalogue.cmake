# The catalogue: each puzzle and solver is named once, and everything else is generated from that line.

# pegwise_add_puzzle(<instance type> <header>)
function(pegwise_add_puzzle type header)
  set_property(GLOBAL APPEND PROPERTY PEGWISE_PUZZLES "${type}|${header}")
endfunction()

# pegwise_add_solver(<solver type> <header>)
function(pegwise_add_solver type header)
  set_property(GLOBAL APPEND PROPERTY PEGWISE_SOLVERS "${type}|${header}")
endfunction()

# Makes the library <target>, which defines pegwise::catalogue() from all that was added so far.
# Each solver gets a translation unit of its own, so builds are parallel and incremental.
function(pegwise_add_catalogue target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_generated)
  set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  get_property(puzzles GLOBAL PROPERTY PEGWISE_PUZZLES)
  get_property(solvers GLOBAL PROPERTY PEGWISE_SOLVERS)

  list(TRANSFORM puzzles REPLACE "\\|.*" "" OUTPUT_VARIABLE puzzle_types)
  list(TRANSFORM puzzles REPLACE ".*\\|(.*)" "#include \"\\1\"" OUTPUT_VARIABLE puzzle_includes)
  list(JOIN puzzle_types ", " puzzle_types)
  list(JOIN puzzle_includes "\n" puzzle_includes)
  configure_file(${templates}/catalogue_puzzles.hpp.in ${folder}/catalogue_puzzles.hpp @ONLY)

  set(sources ${folder}/catalogue.cpp)
  set(declarations "")
  set(calls "")
  foreach(solver IN LISTS solvers)
    string(REGEX REPLACE "\\|.*" "" type ${solver})
    string(REGEX REPLACE ".*\\|" "" header ${solver})
    string(MAKE_C_IDENTIFIER "bind_${type}" function)
    string(TOLOWER ${function} function)
    configure_file(${templates}/solver.cpp.in ${folder}/${function}.cpp @ONLY)
    list(APPEND sources ${folder}/${function}.cpp)
    string(APPEND declarations "SolverEntry ${function}();\n")
    string(APPEND calls "${function}(), ")
  endforeach()
  configure_file(${templates}/catalogue.cpp.in ${folder}/catalogue.cpp @ONLY)

  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
  target_link_libraries(${target} PUBLIC pegwise::solvers)
  target_compile_options(${target} PRIVATE -Wno-error=maybe-uninitialized)
endfunction()

# Makes the command-line program <target> on a catalogue.
function(pegwise_add_program target catalogue)
  add_executable(${target} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp)
  target_link_libraries(${target} PRIVATE pegwise::cli ${catalogue})
endfunction()
