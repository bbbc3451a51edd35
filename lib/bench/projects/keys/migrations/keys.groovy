migration('parents') {
    from legacy.parent
    into(target.parents) { keep 'n' }
}

migration('children') {
    from legacy.child
    into(target.children) {
        keep 'id'
        set parent_id: idOf('parents', 'code')
    }
}
