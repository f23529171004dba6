// The peer for import: Assimp's own reader, with no post-processing.

#include <assimp/Importer.hpp>

int main(int argc, char** argv) {
    Assimp::Importer importer;
    return argc == 2 && importer.ReadFile(argv[1], 0) != nullptr ? 0 : 2;
}
