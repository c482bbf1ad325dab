#pragma pack(push, 1)
struct Record {
  char version;
  double factor;
};
#pragma pack(pop)

extern "C" void write_record(Record* r, double factor) { *r = {1, factor}; }
extern "C" double factor_of(const Record* r) { return r->factor; }
