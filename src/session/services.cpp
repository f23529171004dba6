#include "session/services.h"

namespace rigscope {
namespace {

class InProcessLoad : public ModelLoad {
public:
    explicit InProcessLoad(ModelFile file) : file_(std::move(file)) {}

    ImportStage stage() const override { return ImportStage::Reading; }
    bool done() const override { return true; }
    Result<SharedModel> take() override {
        return import_model(file_.path, file_.options).transform([](Model model) {
            return std::make_shared<const Model>(std::move(model));
        });
    }

private:
    ModelFile file_;
};

} // namespace

std::unique_ptr<ModelLoad> load_in_process(const ModelFile& file) {
    return std::make_unique<InProcessLoad>(file);
}

} // namespace rigscope
