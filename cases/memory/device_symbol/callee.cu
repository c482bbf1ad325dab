__device__ double workspace[1024];

extern "C" int find_workspace(void** address) { return cudaGetSymbolAddress(address, workspace); }
