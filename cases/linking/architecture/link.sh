# The build's own object has machine code for each family of GPUs, and PTX for later ones.
fortran ./*.o -L"$CUDA_LIB" -lcudart -lstdc++ -o program
