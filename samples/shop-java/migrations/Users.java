//DEPS ../../../lib/core/Core.java
//DEPS ../../../lib/cli/Cli.java
//SOURCES ../../../lib/bundle/Tuning.java
import static decant.mapping.Words.*;

import decant.mapping.*;

public class Users implements Script {
    public static void main(String[] arguments) {
        decant.cli.Main.run(arguments, new Users());
    }

    @Override
    public Migration migration() {
        return Words.migration("users")
                .from(legacy.table("Customer"))
                .where("Balance >= 0")
                .since("UpdatedAt")
                .skip("test account", row -> row.text("FullName").startsWith("test_"))
                .require("email has an @", row -> row.text("EMail").contains("@"))
                .into(target.table("users"), Users::user)
                .build();
    }

    private static void user(TableBuilder user) {
        user.keep("balance", "notes", "created_at", "updated_at")
                .set("legacy_id", column("CustomerId"))
                .set("name", column("FullName"))
                .set("email", row -> row.text("EMail").strip().toLowerCase())
                .set("active", row -> row.integer("Active") != 0)
                .child(target.table("addresses"), Users::address);
    }

    private static void address(TableBuilder address) {
        address.when(row -> row.get("Street") != null)
                .set("user_id", parentId())
                .keep("street", "city");
    }
}
