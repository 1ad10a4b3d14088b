/** Applications whose tables rest on other files: a model that is handed to shared code, and migrations that follow each other. */
export const STORED = {
  python: `
    === zoo/models.py
    from django.db import models
    class Cat(models.Model):
        name = models.TextField()
    class Dog(models.Model):
        friend = models.ForeignKey(Cat)
    === zoo/store.py
    class Store:
        def __init__(self, model):
            self.model = model
        def rows(self):
            return self.model.objects.all()
    === zoo/stores.py
    from zoo.models import Cat, Dog
    from zoo.store import Store
    class Dogs(Store):
        def __init__(self):
            super().__init__(Dog)
    cats = Store(Cat)
    === zoo/views.py
    from zoo.stores import Dogs, cats
    def one(): return cats.rows()
    def other(): return Dogs().rows()
    === zoo/migrations/a.py
    from django.db import migrations, models
    class Migration(migrations.Migration):
        operations = [migrations.CreateModel("Cat", [("name", models.TextField())])]
    === zoo/migrations/b.py
    from django.db import migrations
    class Migration(migrations.Migration):
        dependencies = [("zoo", "a")]
        operations = [migrations.RemoveField("cat", "name")]
    `,
};
