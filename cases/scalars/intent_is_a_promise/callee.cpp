extern "C" void count_launch(int* launches) { *launches += 1; }
