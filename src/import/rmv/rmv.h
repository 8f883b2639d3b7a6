// Radeon Memory Visualizer files: a container of token streams, replayed as lifetimes.
#pragma once

#include "import/importer.h"

#define RMV_OLD_MAGIC "MINI"
#define RMV_NEW_MAGIC "AMD_RDF "

bool import_rmv(Import *import);
