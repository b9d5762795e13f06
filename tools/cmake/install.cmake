# `cmake --install`: the program, and the package that find_package(pegwise) finds.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pegwise)

install(TARGETS pegwise)
install(FILES LICENSE TYPE DOC)

get_property(layers GLOBAL PROPERTY PEGWISE_LAYERS)
foreach(name IN LISTS layers ITEMS catalogue catalogue_bindings)
  set_target_properties(pegwise_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS pegwise_${name} EXPORT pegwise-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
foreach(name IN LISTS layers)
  get_target_property(folder pegwise_${name} PEGWISE_FOLDER)
  install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pegwise/${name}
          FILES_MATCHING PATTERN *.hpp)
endforeach()
install(EXPORT pegwise-targets NAMESPACE pegwise:: DESTINATION ${package_folder})

get_property(puzzles GLOBAL PROPERTY PEGWISE_PUZZLES)
get_property(solvers GLOBAL PROPERTY PEGWISE_SOLVERS)
configure_file(tools/cmake/pegwise-config.cmake.in package/pegwise-config.cmake @ONLY)
write_basic_package_version_file(package/pegwise-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
install(FILES tools/cmake/dependencies.cmake tools/cmake/catalogue.cmake tools/cmake/catalogue.cpp.in
              tools/cmake/catalogue_puzzles.hpp.in tools/cmake/solver.cpp.in tools/cmake/main.cpp
              tests/laws/laws_test.cpp tests/laws/plain_search.hpp
        DESTINATION ${package_folder})
