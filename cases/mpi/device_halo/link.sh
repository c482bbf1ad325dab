fortran ./*.o -L"$CUDA_LIB" -lcudart -lstdc++ -ldl -o program
