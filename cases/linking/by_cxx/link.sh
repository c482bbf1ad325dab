cxx ./*.o "${FORTRAN_RUNTIME[@]}" -L"$CUDA_LIB" -lcudart -o program
