find_package(OpenSSL REQUIRED COMPONENTS Crypto)
# Only SHA-256 and Base64 are used. Taking them from the archive spares every start the loading of libcrypto.
find_library(GAUNTLET_CRYPTO NAMES libcrypto.a crypto REQUIRED)
gauntlet_module(support LINKS "${GAUNTLET_CRYPTO}" Threads::Threads)
target_include_directories(gauntlet_support SYSTEM PRIVATE "${OPENSSL_INCLUDE_DIR}")

file(RELATIVE_PATH bin_to_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/gauntlet")
file(RELATIVE_PATH bin_to_libexec "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/gauntlet")
target_compile_definitions(gauntlet_support PRIVATE
  GAUNTLET_VERSION="${PROJECT_VERSION}"
  GAUNTLET_BIN_TO_DATA="${bin_to_data}"
  GAUNTLET_BIN_TO_LIBEXEC="${bin_to_libexec}")
# Tells a program in the build folder where the bundled problems are.
file(WRITE "${PROJECT_BINARY_DIR}/gauntlet-source-folder" "${PROJECT_SOURCE_DIR}")
