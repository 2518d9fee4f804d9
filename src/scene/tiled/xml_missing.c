// Takes the place of xml.c in a build without Expat.
#include "reader.h"

bool lks_parse_tiled_xml(lks_reader *reader, lks_span bytes, json_t **raw) {
  (void)bytes;
  (void)raw;
  reader->loader->status = LURK_ERROR_UNSUPPORTED;
  return LKS_REFUSE_LINE(
      reader, 0, "Tiled's XML files need Expat: install libexpat1-dev and build Lurk again");
}
