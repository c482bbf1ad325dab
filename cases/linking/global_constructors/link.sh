ar rcs libbackends.a backend.cpp.o scale.cu.o
fortran ./*.f90.o registry.cpp.o -Wl,--whole-archive,libbackends.a,--no-whole-archive -L"$CUDA_LIB" -lcudart -lstdc++ -o program
