find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY NAMES libstb.a stb REQUIRED)
find_path(PNG_INCLUDE_DIR png.h REQUIRED)
find_library(PNG_LIBRARY NAMES libpng.a png REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_file(WHOWINS_FONT DejaVuSans.ttf REQUIRED
  DOC "The TrueType font that the program reads to label PNG pictures"
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF)

target_compile_definitions(whowins_plot_layer PRIVATE WHOWINS_FONT="${WHOWINS_FONT}")
target_include_directories(whowins_plot_layer SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${PNG_INCLUDE_DIR})
target_link_libraries(whowins_plot_layer PUBLIC ${STB_LIBRARY} ${PNG_LIBRARY} ${ZLIB_LIBRARY})
