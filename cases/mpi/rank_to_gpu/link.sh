fortran ./*.o -L"$CUDA_LIB" -lcudart -lstdc++ -o program
