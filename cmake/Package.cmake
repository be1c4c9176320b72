# What `cmake --install` copies, and the .deb and the tarball that CPack makes of it.
set(CMAKE_INSTALL_DOCDIR share/doc/parley CACHE PATH "Where the manual goes")
include(GNUInstallDirs)

install(TARGETS parley)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY frontend/lsp/editors DESTINATION ${CMAKE_INSTALL_DATADIR}/parley
        PATTERN node_modules EXCLUDE)

# parley_install_generated(WHAT NAME FOLDER) installs what `parley --generate=WHAT` prints.
function(parley_install_generated what name folder)
  set(output ${PROJECT_BINARY_DIR}/generated/${what})
  add_custom_command(TARGET parley POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/generated
                     COMMAND parley --generate=${what} > ${output}
                     VERBATIM)
  install(FILES ${output} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
parley_install_generated(man parley.1 man/man1)
parley_install_generated(bash parley bash-completion/completions)
parley_install_generated(zsh _parley zsh/vendor-completions)
parley_install_generated(fish parley.fish fish/vendor_completions.d)

# The program is static, so it carries these libraries, whose licences ask for their notices.
foreach(library IN ITEMS llvm-22-dev libantlr4-runtime-dev libcli11-dev libcadical-dev
                         libcmark-dev uuid-dev libc6-dev gcc-12-base)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses
          RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME parley)
set(CPACK_PACKAGE_CONTACT "The Parley project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler and checker for protocols")
set(CPACK_PACKAGE_DESCRIPTION "Parley reads processes, messages, locks and message sequence charts as text.
It proves what you assert, or shows the run that breaks it.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME parley-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
include(CPack)
