nvcc ./*.o "${FORTRAN_RUNTIME[@]}" -o program
