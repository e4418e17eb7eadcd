# `cmake --install`, `find_package(whowins)` and the Debian package that `cpack` makes.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS whowins EXPORT whowinsTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/whowins TYPE INCLUDE)
if(TARGET whowins_cli)
  install(TARGETS whowins_cli)
  install(FILES ${PROJECT_BINARY_DIR}/whowins.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completions/whowins.bash RENAME whowins
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES completions/whowins.zsh RENAME _whowins
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  install(FILES completions/whowins.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples submissions TYPE DOC)

# The library is static, so its users link what it links.
get_target_property(linked whowins LINK_LIBRARIES)
if(linked MATCHES "asmjit::asmjit")
  set(WHOWINS_LINKS_ASMJIT TRUE)
else()
  set(WHOWINS_LINKS_ASMJIT FALSE)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/whowins)
install(EXPORT whowinsTargets NAMESPACE whowins:: DESTINATION ${package_dir})
configure_file(cmake/whowinsConfig.cmake.in package/whowinsConfig.cmake @ONLY)
write_basic_package_version_file(package/whowinsConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  file(STRINGS packages.txt link_packages REGEX "^link ")
  list(TRANSFORM link_packages REPLACE "^link +([^ ]+).*$" "\\1")
  list(JOIN link_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The whowins maintainers")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The whowins program, and its C++ library and headers.")
  include(CPack)
endif()
