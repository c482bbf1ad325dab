ar rcs libkernels.a scale.cu.o
fortran ./*.f90.o -L. -lkernels -L"$CUDA_LIB" -lcudart -lstdc++ -o program
