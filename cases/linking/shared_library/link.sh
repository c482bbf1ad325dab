mkdir lib
cxx -shared scale.cu.o -L"$CUDA_LIB" -lcudart -o lib/libkernels.so
fortran ./*.f90.o -Llib -lkernels -Wl,-rpath,"\$ORIGIN/lib" -o program
