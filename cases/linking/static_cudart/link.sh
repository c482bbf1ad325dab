fortran ./*.o -L"$CUDA_LIB" -lcudart_static -ldl -lrt -lpthread -lstdc++ -o program
