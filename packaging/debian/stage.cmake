# What the .deb has beyond `cmake --install`, which leaves /etc alone since it would overwrite edited settings.
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(etc ${CMAKE_CURRENT_LIST_DIR}/../etc)

file(COPY ${etc}/formic.toml DESTINATION ${root}/etc/formic NO_SOURCE_PERMISSIONS)
file(COPY ${etc}/server.env ${etc}/worker.env DESTINATION ${root}/etc/formic FILE_PERMISSIONS OWNER_READ OWNER_WRITE)
file(MAKE_DIRECTORY ${root}/usr/share/lintian/overrides)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${root}/usr/share/lintian/overrides/formic
    COPYONLY NO_SOURCE_PERMISSIONS)
file(CREATE_LINK formic.1.gz ${root}/usr/share/man/man1/formic-decision-model.1.gz SYMBOLIC)
file(RENAME ${root}/usr/share/zsh/site-functions ${root}/usr/share/zsh/vendor-completions)
file(COPY_FILE ${root}/usr/share/doc/formic/LICENSE ${root}/usr/share/doc/formic/copyright)
