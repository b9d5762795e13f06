# Makes the current folder's <folder> the library pegwise::<name>, included as "pegwise/<name>/...".
# Each layer has an include root of its own, so including a layer that it does not link fails to compile.
function(pegwise_add_layer name folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/pegwise)
  file(CREATE_LINK ${folder} ${root}/pegwise/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)

  add_library(pegwise_${name} STATIC ${sources})
  add_library(pegwise::${name} ALIAS pegwise_${name})
  target_include_directories(pegwise_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_features(pegwise_${name} PUBLIC cxx_std_20)
  target_link_libraries(pegwise_${name} ${ARGN})
  set_target_properties(pegwise_${name} PROPERTIES PEGWISE_FOLDER ${folder})
  set_property(GLOBAL APPEND PROPERTY PEGWISE_LAYERS ${name})
endfunction()
